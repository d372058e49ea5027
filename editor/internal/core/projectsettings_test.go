package core

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
)

const declaresSwitch = "components:\n  switch:\n    fields: {opens: entity, delay: {type: float, default: 1}}\n"

func TestDeclarationsApplyLiveAndKeepTheHistory(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Lever", "duplicate", "delete", "select Gate", "set name Door")
	b.put("diorama.yaml", declaresSwitch)
	b.run("sync", "select Lever", "set switch.delay 2")
	b.want("get switch.opens", `"00000000-0000-4000-8000-000000000002"`)
	b.run("history 1")
	b.want("get switch.delay", "1")
	b.run("history 4")

	// The steps still work once the component is unknown again, also after a crash.
	b.put("diorama.yaml", "diorama: 1\n")
	b.run("sync")
	b.refuse("set switch.delay 3", "switch")
	b.crash()
	b.recover()
	if b.run("undo"); !strings.Contains(b.text(), "delay: 1") {
		t.Fatalf("the scene is\n%s", b.text())
	}
	b.put("diorama.yaml", declaresSwitch)
	b.run("sync", "redo", "select Lever")
	b.want("get switch.delay", "2")
}

func TestAGamesStructKeepsItsValuesAsItsDeclarationComesAndGoes(t *testing.T) {
	type lever struct {
		Opens uuid.UUID
		Delay float64
	}
	b := openText(t, courtyard)
	b.must(b.CloseAll())
	registry := engine.NewRegistry()
	b.must(engine.Register(registry, "switch", lever{}, ""))
	b.Editor = New(Options{Registry: registry})
	_, err := b.Open(b.path)
	b.must(err)
	for _, step := range [][2]string{{declaresSwitch, "1"}, {strings.Replace(declaresSwitch, "1", "4", 1), "4"}, {"diorama: 1\n", "0"}} {
		b.put("diorama.yaml", step[0])
		b.run("sync", "select Lever")
		b.want("get switch.delay", step[1])
		b.want("get switch.opens", `"00000000-0000-4000-8000-000000000002"`)
	}
}

func TestDeclarationsThatDoNotFitWaitForTheScene(t *testing.T) {
	b := openText(t, courtyard)
	b.put("diorama.yaml", declaresSwitch)
	b.run("sync", "select Lever")
	b.put("diorama.yaml", "components:\n  switch:\n    fields: {opens: vec2}\n")
	b.run("sync")
	b.wantLog("does not fit")
	b.want("get switch.delay", "1")
	b.write(replaced(courtyard, "opens: 00000000-0000-4000-8000-000000000002", "opens: [1, 2]"))
	b.run("sync")
	b.want("get switch.opens", "[1,2]")
}

func TestAnEditOfTheProjectIsAStep(t *testing.T) {
	b := openText(t, courtyard)
	b.put("diorama.yaml", "diorama: 1 # ours\n")
	b.run("sync", "select Gate")
	b.setKey("diorama.yaml", "components.door", "{fields: {speed: float}}")
	b.run("add door", "set door.speed 2")
	b.crash()
	b.recover()
	b.want("get door.speed", "2")
	b.run("save", "history 0", "select Gate")
	b.refuse("add door", "door")
	b.run("save")
	b.wantFile(courtyard)
	b.wantOnDisk("diorama.yaml", "diorama: 1 # ours\n")
}
