// Package dataset generates, reads and writes Sudoku puzzles and other exact-cover problems.
//
// A data set is a stream of [Record] values, each paired with an error, so a
// million puzzles need no more memory than one.
//
// [Read] and [ReadFile] recognise a file's form from its content. A
// [*RecordError] stands for one bad record, and the stream goes on after it.
// Any other error is the last item of its stream. [Checked] also holds each
// record's solution to the rules, as training and evaluation need.
//
// [Write] writes CSV, and [WriteFile] the form that a file's extension names.
// [WriteProblems] and [WriteProblemFile] do the same for problems.
//
// The build tag noparquet leaves Parquet and its library out of a program.
package dataset
