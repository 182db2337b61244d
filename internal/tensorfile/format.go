package tensorfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// formatVersion is the version that Encode writes, and the newest that Read takes.
// Version 2 added to the JSON in the metadata, and changed nothing else.
const formatVersion = 2

// The limits of a file.
const (
	maxHeaderBytes = 1 << 20
	MaxWeights     = 1 << 26
	maxResumeBytes = 1 << 30
)

// A safetensors file is the length of its header, the header in JSON, and the tensors' data.
const (
	lengthBytes  = 8
	metadataName = "__metadata__"
)

// Our names in a file. A file is plain only if no key of its metadata has the
// prefix, so damage to one key cannot switch the checksum off.
const (
	prefix      = "sudokugnn."
	versionKey  = prefix + "format_version"
	checksumKey = prefix + "checksum"
	resumeName  = prefix + "resume"
)

// The keys of the metadata that describe the model. Each value is JSON.
const (
	ArchitectureKey = prefix + "architecture"
	StepKey         = prefix + "step"
	TrainingKey     = prefix + "training"
)

var blankChecksum = strings.Repeat("0", 2*sha256.Size)

// checksum returns the place of the checksum in a file, and what belongs there:
// the SHA-256 of the whole file with zeros in that place. Both are nil if the
// file has no such place.
func checksum(file []byte) (place, sum []byte) {
	_, rest, _ := bytes.Cut(file, []byte(`"`+checksumKey+`":"`))
	if len(rest) < len(blankChecksum) {
		return nil, nil
	}
	hash := sha256.New()
	hash.Write(file[:len(file)-len(rest)])
	hash.Write([]byte(blankChecksum))
	hash.Write(rest[len(blankChecksum):])
	return rest[:len(blankChecksum)], hex.AppendEncode(nil, hash.Sum(nil))
}
