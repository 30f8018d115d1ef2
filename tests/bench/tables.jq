# Lays out Google Benchmark's cases, named TABLE/ROW/COLUMN, as Markdown tables.
def in_order: reduce .[] as $name ([]; if index($name) then . else . + [$name] end);
def figure: pow(10; if . < 0.1 then 3 elif . < 10 then 2 else 0 end) as $steps | . * $steps | round / $steps;
def line: "| " + join(" | ") + " |";

[.benchmarks[] | (.name | split("/")) as [$table, $row, $column] | {
  $table, $row, $column,
  cell: ("\(.real_time | figure) (\(.p99 | figure))" + if .found > 0 then " ×\(.found * 10 | round / 10)" else "" end)
}] as $cases
| ($cases | map(.table) | in_order)[] as $table
| ($cases | map(select(.table == $table))) as $own
| ($own | map(.column) | in_order) as $columns
| "", ([$table] + $columns | line), ([$table] + $columns | map("---") | line),
  (($own | map(.row) | in_order)[] as $row
   | [$row] + [$columns[] as $column | first($own[] | select(.row == $row and .column == $column).cell) // ""] | line)
