package train

import (
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/sudokugnn/sudokugnn/nn"
)

func TestARunMustFitItsControlGroup(t *testing.T) {
	defer func() { cgroupLimit = memlimit.FromCgroup }()
	model, options := small(t, nn.RecurrentName)
	options.Steps = 1
	cgroupLimit = func() (uint64, error) { return 1000, nil }
	checkRefused(t, model, options, "GB of memory")
	cgroupLimit = func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	mustRun(t, model, options)
}
