"""A teacher's text as HTML. Markup in it stays text, and no link can run a script."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt


def markdown(text: str) -> SafeString:
    reader = MarkdownIt("js-default", {"html": False}).disable("image")
    tokens = reader.parse(text)
    for token in tokens:
        # The page has its own first heading, and its content policy allows no inline style.
        if token.type in ("heading_open", "heading_close"):
            token.tag = max(token.tag, "h2")
        token.attrs.pop("style", None)
    return SafeString(reader.renderer.render(tokens, reader.options, {}))
