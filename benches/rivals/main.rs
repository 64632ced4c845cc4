//! Races the C ABI against native peers, and prints a JSON line for each pair. `cargo xtask bench` makes the table.
//! The arguments are the names of the cases to run, or `--list`. With none, every case runs.

mod cases;
mod llvm;
mod ours;
mod race;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    for (name, run) in cases::ALL.concat() {
        if args == ["--list"] {
            println!("{name}");
        } else if args.is_empty() || args.iter().any(|arg| arg == name) {
            run(name);
        }
    }
}
