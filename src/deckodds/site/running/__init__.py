"""What runs in the browser, between scripts/worker.js and the page's messages."""
