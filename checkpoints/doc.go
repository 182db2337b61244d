// Package checkpoints saves and loads models, and holds the pretrained one.
//
// A checkpoint is a safetensors file that carries its own architecture, format
// version and checksum. [Load] also takes a plain safetensors file with the
// tensors of a gcn, as PyTorch Geometric saves them.
//
// A file is replaced whole or not at all. One that is cut short, has a changed
// byte, holds a weight that is not finite or comes from a newer format version
// is refused.
package checkpoints
