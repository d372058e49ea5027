// Package inspectops holds the edits behind the inspector that go beyond setting a field:
// copying components, editing and saving material files, and unpacking models.
package inspectops

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
)

// Register adds the package's actions.
func Register(ed *core.Editor) {
	ed.Register(core.Action{
		Name: "copy-component", Usage: "COMPONENT", Run: runCopy,
		Help: "Puts the active entity's component, or a scene setting, on the clipboard as YAML. Result: that text.",
	}, core.Action{
		Name: "paste-component", Title: "Paste Component", Menu: "Edit", Run: runPaste,
		Help: "Gives all selected the components on the clipboard, adding them where they are missing.",
	}, core.Action{
		Name: "save-material", Usage: "PATH [SLOT]", Enabled: core.HasSelection, Run: runSaveMaterial,
		Help: "Makes a material file of the active entity's material, or of one slot of its model, and has all selected use it. The file is written at the next save.",
	}, core.Action{
		Name: "set-material", Usage: "PATH FIELD VALUE", Raw: true, Run: runSetMaterial,
		Help: "Changes one field of a material file. The file is written at the next save.",
	}, core.Action{
		Name: "set-slot", Usage: "SLOT PATH | SLOT --none", Enabled: core.HasSelection, Run: runSetSlot,
		Help: "Replaces one of the selected models' own materials with a material file.",
	}, core.Action{
		Name: "hide-node", Usage: "NODE...", Enabled: core.HasSelection, Run: runHideNodes(true),
		Help: "Hides nodes of the selected models, with all that is below them.",
	}, core.Action{
		Name: "show-node", Usage: "[NODE...]", Enabled: core.HasSelection, Run: runHideNodes(false),
		Help: "Shows hidden nodes of the selected models again, by default all of them.",
	}, core.Action{
		Name: "unpack-model", Title: "Unpack Model", Menu: "Edit", Run: runUnpack,
		Enabled: func(d *core.Document) bool { return d.World().Models.Has(d.Selection().Active()) },
		Help:    "Turns each selected model into entities, one for each of its nodes.",
	})
}

func selected(d *core.Document) ([]ecs.Entity, error) {
	if d.Selection().Len() == 0 {
		return nil, core.ErrNoSelection
	}
	return d.Selection().Entities(), nil
}
