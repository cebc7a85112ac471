"""The connection to a card service from a Web Worker, which has no sockets."""

import httpx

_OWN_HEADERS = ("Accept", "Content-Type")  # The browser sets all others.


class BrowserTransport(httpx.BaseTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        from js import XMLHttpRequest
        from pyodide.ffi import JsException, to_js

        call = XMLHttpRequest.new()
        call.open(request.method, str(request.url), False)
        call.responseType = "arraybuffer"
        call.timeout = 1000 * request.extensions["timeout"]["read"]
        for name in _OWN_HEADERS:
            if name in request.headers:
                call.setRequestHeader(name, request.headers[name])
        try:
            call.send(to_js(request.read()) if request.read() else None)
        except JsException as error:
            if error.name == "TimeoutError":
                raise httpx.ReadTimeout(error.message) from None
            # A browser does not tell a page which of these it was.
            raise httpx.ConnectError("there is no connection, or it refuses this page") from None
        pause = call.getResponseHeader("Retry-After")
        headers = {"Retry-After": pause} if pause else {}
        return httpx.Response(call.status, headers=headers, content=call.response.to_bytes())
