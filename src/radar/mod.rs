//! Radar charts.
