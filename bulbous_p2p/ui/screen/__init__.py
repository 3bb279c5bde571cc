"""The full-screen client: pages of Textual widgets, with a canvas for boards and art."""

import os

# Textual reads this as it is imported. At its usual 60 frames a second, a key's effect would wait
# up to 17 ms for the next one. No frame is drawn while nothing changes.
os.environ.setdefault("TEXTUAL_FPS", "240")
