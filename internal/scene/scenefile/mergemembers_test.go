package scenefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

func TestRemovingAMemberConflictsWithAnEditOfIt(t *testing.T) {
	lamp := open(t, "diorama: 1\nentities:\n- {id: @2, name: Post}\n- {id: @3, name: Bulb, parent: @2}\n- {id: @4, name: Base}\n")
	how := Merging{Registry: testRegistry(), Source: func(assets.Ref) *engine.World { return lamp.World }}
	sceneWith := func(overrides, more string) Source {
		return Source{Data: []byte(ids("diorama: 1\nentities:\n- {id: @1, name: Lamp, components: {prefab: {source: l.scene.yaml, overrides: [" + overrides + "]}}}\n" + more))}
	}
	const (
		deletePost  = "{entity: @2, removed: true}"
		removeLight = "{entity: @3, field: light, removed: true}"
		renamePost  = "{entity: @2, field: name, value: Pole}"
		dimBulb     = "{entity: @3, field: light.intensity, value: 2}"
		renameBulb  = "{entity: @3, field: name, value: Globe}"
		renameBase  = "{entity: @4, field: name, value: Foot}"
	)
	child := fmt.Sprintf("- {id: @5, parent: %s}\n", MemberID(uuid.MustParse(ids("@1")), uuid.MustParse(ids("@3"))))
	for name, c := range map[string]struct {
		removal, edit, entity string
		conflict              bool
	}{
		"the member":         {deletePost, renamePost, "", true},
		"a member inside it": {deletePost, dimBulb, "", true},
		"its component":      {removeLight, dimBulb, "", true},
		"a new child":        {deletePost, "", child, true},
		"another member":     {deletePost, renameBase, "", false},
		"another component":  {removeLight, renameBulb, "", false},
		"both remove":        {deletePost, removeLight, "", false},
	} {
		removal, edit := sceneWith(c.removal, ""), sceneWith(c.edit, c.entity)
		for _, sides := range [][2]Source{{removal, edit}, {edit, removal}} {
			merged, count, err := how.Merge(sceneWith("", ""), sides[0], sides[1])
			if err != nil || (count == 1) != c.conflict {
				t.Fatalf("%s: %d conflicts, %v in\n%s", name, count, err, merged)
			}
			for i, side := range []Side{Ours, Theirs}[:2*count] {
				s, want := open(t, string(merged)), open(t, string(sides[i].Data))
				f := s.field("prefab.overrides")
				if err := Resolve(directly{s.World}, s.World, Conflicts(s.World), side); err != nil || !s.Get(s.named("Lamp"), f).Equal(want.Get(want.named("Lamp"), f)) {
					t.Errorf("%s: choosing %s gives %v\n%s", name, side, err, s.saved())
				}
			}
		}
	}
}

func TestAListOfConflictsMayBeLongerThanTheRestOfAScene(t *testing.T) {
	entry := ids("  - entity: @1\n    field: name\n    ours: \"a\\n" + strings.Repeat("a", 1<<20) + "\"\n")
	s := open(t, "diorama: 1\nconflicts:\n"+strings.Repeat(entry, 33)+"entities:\n  - id: @1\n")
	if got := len(Conflicts(s.World)); got != 33 {
		t.Errorf("%d conflicts were read", got)
	}
}
