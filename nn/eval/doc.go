// Package eval measures how well an engine, or another program, solves a set of puzzles.
//
// An engine is given the puzzle alone. Any valid completion counts as solved,
// and then all its blanks are correct. Where the engine gives up, the network's
// prediction is compared with a reference: the record's solution, or else the
// first that exact search finds, after the engine has finished.
//
// Memory does not grow with the set. Apart from the times, a [Report] is the
// same at any number of threads unless a time limit is reached, and its counts
// add up over the shards of a set.
package eval
