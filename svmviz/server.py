"""The name by which Jupyter's configuration switches on the labs' server extension."""


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "svmviz_labs.server"}]
