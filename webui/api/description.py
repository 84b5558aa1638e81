"""What the OpenAPI description cannot read from the routes: open reads, downloads and errors."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from webui.api.auth import anybody
from webui.api.schemas import Code

_DOWNLOADS = {".csv": "text/csv", ".zip": "application/zip", "/log": "application/octet-stream"}
"""By the end of a route's path."""
_REFUSED = (
    "Refused: 400 if the body is not JSON, 401 without a valid token, 403 if this account may not, "
    "404 if there is no such thing or it is private, 422 for a wrong value, and 411, 413 or 429 "
    "for a limit."
)


class Error(Code):
    """`detail` is one line of English. `code` names that sentence, and `params` fill its gaps."""

    detail: str


class Description(OpenAPISchema):
    def operation_details(self, operation: Operation) -> dict[str, Any]:
        details = super().operation_details(operation)
        if anybody in operation.auth_callbacks:
            details["security"].insert(0, {})
        for ending, kind in _DOWNLOADS.items():
            if operation.path.endswith(ending):
                file = {"schema": {"type": "string", "format": "binary"}}
                details["responses"][200] = {"description": "A file", "content": {kind: file}}
        self.schemas["Error"] = Error.model_json_schema()
        error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        details["responses"]["4XX"] = {"description": _REFUSED, "content": error}
        details["responses"][503] = {"description": "The disk is full.", "content": error}
        return details


class DescribedAPI(NinjaAPI):
    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        return Description(self, path_prefix or self.get_root_path(path_params or {}))
