"""What `scripts/build-site` runs. It needs a checkout, Node, and the group `site`."""
