// Package checkpoints saves and loads models, the embedded one among them.
//
// A checkpoint is a safetensors file that carries its own architecture, format
// version and checksum. [Load] also takes a plain safetensors file, as PyTorch
// saves it, if a registered model recognises its tensors.
//
// A file is replaced whole or not at all. One that is cut short, has a changed
// byte, holds a weight that is not finite or comes from a newer format version
// is refused.
package checkpoints
