"""The lab as it is seen: a sidebar, a time bar, and marks drawn over the stage."""
