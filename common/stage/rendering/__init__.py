"""The extra rendering passes of a frame: shadows and antialiasing."""
