//! A report for a person to read.

use serde_json::Value;

/// Prints a line for each figure.
pub fn print_table(report: &Value) {
    print_rows(report, "");
}

fn print_rows(report: &Value, prefix: &str) {
    for (name, value) in report.as_object().into_iter().flatten() {
        let label = format!("{prefix}{name}");
        match value {
            Value::Object(_) if value.get("median").is_some() => {
                println!(
                    "{label:18}median {:<10} p99 {:<10} max {}",
                    value["median"].to_string(),
                    value["p99"].to_string(),
                    value["max"]
                );
            }
            Value::Object(_) if value.get("work").is_some() => println!(
                "{label:30}work {:<10} finished {:<10} of {} frames",
                value["work"].to_string(),
                value["finished"].to_string(),
                value["frames"]
            ),
            Value::Object(_) => print_rows(value, &format!("{label} ")),
            Value::String(text) => println!("{label:18}{text}"),
            _ => println!("{label:18}{value}"),
        }
    }
}
