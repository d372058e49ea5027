package engine_test

import (
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

func TestAMaterialLiteralIsPlain(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	e, err := w.Spawn(uuid.New(), "", 0)
	if err != nil {
		t.Fatal(err)
	}
	w.Materials.Set(e, engine.Material{Color: engine.RGB(0xff0000)})
	if f := w.Registry.Lookup("material").Field("finish"); !w.Get(e, f).Equal(f.Default) {
		t.Errorf("its finish is %q", w.Get(e, f).Text)
	}
}

func TestEveryFinishButPlainHasExtensions(t *testing.T) {
	for _, name := range engine.NewRegistry().Lookup("material").Field("finish").Options {
		component := engine.Material{Finish: engine.Finish(name)}
		m := engine.SurfaceMaterial(assets.Material{}, &component, nil, nil)
		if m.Extensions == nil != (component.Finish == engine.PlainFinish) || m != engine.SurfaceMaterial(assets.Material{}, &component, nil, nil) {
			t.Errorf("%s gives %+v", name, m.Extensions)
		}
	}
}
