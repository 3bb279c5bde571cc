"""What the window shows, read back from Textual."""

from textual._context import visible_screen_stack
from textual.containers import VerticalScroll

from bulbous_p2p.ui.screen.menu import Menu
from bulbous_p2p.ui.screen.widgets import Drawing, Live, Prose


class Shot:
    """It reads like a whole `Canvas`. `cut` also has the texts and menus that are clipped."""

    def __init__(self, app):
        self.look, (self.width, self.height) = app.look, app.size
        token = visible_screen_stack.set(app._background_screens)
        self._rows = [list(strip) for strip in app.screen._compositor.render_strips()]
        visible_screen_stack.reset(token)
        self.cut, self._drawings = [], []
        for widget in app.screen.walk_children(Live):
            if not all(node.display for node in widget.ancestors_with_self):
                continue
            if isinstance(widget, Drawing):
                if (widget.canvas.width, widget.canvas.height) != widget.size:
                    widget._paint()  # it is covered, so Textual has not asked for it
                self.cut += widget.canvas.cut
                self._drawings.append((widget.region, widget.canvas))
            if _is_clipped(widget):
                self.cut.append(f"{widget} is clipped: {_words_of(widget)}")

    def segments(self, y):
        return self._rows[y]

    def text(self):
        return "".join("".join(it.text for it in row).rstrip() + "\n" for row in self._rows)

    def key_at(self, x, y):
        keys = (canvas.key_at(x - at.x, y - at.y) for at, canvas in self._drawings)
        return next(filter(None, keys), "")


def _words_of(widget):
    return widget.render().plain if isinstance(widget, Prose) else ""


def _is_clipped(widget):
    if any(isinstance(node, VerticalScroll) for node in widget.ancestors):
        return False
    if isinstance(widget, Prose) and len(_words_of(widget).splitlines()) > widget.size.height:
        return True
    if isinstance(widget, Menu) and widget.styles.height.is_auto and widget.max_scroll_y:
        return True
    room = widget.parent.content_region
    return bool(widget.region.area) and not room.contains_region(widget.region)
