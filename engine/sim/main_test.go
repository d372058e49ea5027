package sim_test

import (
	"testing"

	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

func TestMain(m *testing.M) {
	sim.WriteModel = export.WriteModel
	m.Run()
}
