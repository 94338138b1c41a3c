"""An answer that the browser saves as a file."""

from typing import BinaryIO

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.http import content_disposition_header


def attachment(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def file_attachment(file: BinaryIO, filename: str, content_type: str) -> FileResponse:
    return FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)


class GZipAllButFiles(GZipMiddleware):
    """To compress a file would make a copy of it for each reader. A PNG gains nothing."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, FileResponse) or response.get("Content-Type") == "image/png":
            return response
        return super().process_response(request, response)
