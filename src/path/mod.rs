//! Walls, roads and pipes along paths.
