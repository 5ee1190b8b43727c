"""Writes the lab's readings to files: workbooks for Save data and --xlsx, and the file of --csv."""
