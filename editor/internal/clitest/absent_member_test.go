package clitest

import (
	"strings"
	"testing"
)

func TestAChildOfAnAbsentMemberKeepsItsParentThroughAReloadAndACrash(t *testing.T) {
	const empty = "diorama: 1\nentities: []\n"
	const lamp = "diorama: 1\nentities:\n  - id: 00000000-0000-4000-8000-000000000001\n    name: Post\n"
	u := newUser(t)
	u.write("lamp.scene.yaml", lamp)
	u.write("a.scene.yaml", empty)
	u.run(0, "create lamp.scene.yaml Lamp\nsave\n", "run", "a.scene.yaml")
	without := u.read("a.scene.yaml")
	u.run(0, "create cube Moth\nparent Lamp/Post\nsave\n", "run", "a.scene.yaml")
	with := u.read("a.scene.yaml")

	u.write("a.scene.yaml", without)
	u.write("lamp.scene.yaml", empty)
	editor := u.start("run", "a.scene.yaml")
	editor.send("status")
	u.write("a.scene.yaml", with)
	editor.send("sync", "create empty Other")
	editor.kill()

	u.write("lamp.scene.yaml", lamp)
	u.run(0, "select Lamp/Post/Moth\nsave\n", "run", "a.scene.yaml", "--recover")
	if saved := u.read("a.scene.yaml"); !strings.HasPrefix(saved, with) {
		t.Errorf("the scene is\n%s\nwant it to begin\n%s", saved, with)
	}
}
