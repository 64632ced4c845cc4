//! Races the C ABI against native peers, and prints a JSON line for each pair. `cargo xtask bench` makes the table.
//! Arguments choose cases by name. Our side writes every index each time.

mod fill;
mod outline;
mod race;
mod streamlines;

fn main() {
    outline::run();
    streamlines::run();
    fill::run();
}
