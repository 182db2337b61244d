// Package train trains a model, and keeps the run in a folder:
//
//	config.json            how the run is set up, with its whole [Recipe]
//	metrics.jsonl          loss and accuracy as it goes
//	events.out.tfevents.*  the same, for TensorBoard
//	best.safetensors       the weights to use
//	last.safetensors       the latest weights, and all that resuming needs
//
// Each file is replaced whole or only appended to, so a run may be killed at any
// moment. Random numbers depend only on the seed and the step, so a resumed run
// ends with the same weights as one left alone.
package train
