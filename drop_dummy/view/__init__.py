"""What is drawn on the stage, and the camera that looks at it."""
