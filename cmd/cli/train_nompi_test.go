//go:build !mpi

package cli

import (
	"strings"
	"testing"
)

func TestSeveralRanksNeedTheTag(t *testing.T) {
	t.Setenv("PMI_SIZE", "2")
	if got := run(t, "", tinyTraining(t.TempDir())...); got.status != exitUsage || !strings.Contains(got.stderr, "-tags mpi") {
		t.Errorf("got %+v", got)
	}
}

func TestUnderOpenMPIARunSaysAtItsStartHowToResume(t *testing.T) {
	t.Setenv("OMPI_COMM_WORLD_SIZE", "1")
	if got := run(t, "", tinyTraining(t.TempDir(), "--steps", "1")...); got.status != exitDone || !strings.Contains(got.stderr, "train --resume --out") {
		t.Errorf("got %+v", got)
	}
}
