"""The replay viewer: the server makes the frames, and the browser only draws them."""
