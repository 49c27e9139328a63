//! A report for a person to read.

use serde_json::Value;

/// A line for each figure.
pub fn table(report: &Value) -> String {
    rows(report, "").join("\n")
}

fn rows(report: &Value, prefix: &str) -> Vec<String> {
    let rows_of = |(name, value): (&String, &Value)| {
        let label = format!("{prefix}{name}");
        let row = match value {
            Value::Object(_) if value.get("median").is_some() => format!(
                "{label:18}median {:<10} p99 {:<10} max {}",
                value["median"].to_string(),
                value["p99"].to_string(),
                value["max"]
            ),
            Value::Object(_) if value.get("work").is_some() => format!(
                "{label:30}work {:<10} finished {:<10} of {} frames",
                value["work"].to_string(),
                value["finished"].to_string(),
                value["frames"]
            ),
            Value::Object(_) => return rows(value, &format!("{label} ")),
            Value::String(text) => format!("{label:18}{text}"),
            _ => format!("{label:18}{value}"),
        };
        vec![row]
    };
    report.as_object().into_iter().flatten().flat_map(rows_of).collect()
}
