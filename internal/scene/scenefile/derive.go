package scenefile

import (
	"encoding/binary"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// derivedIDs is the namespace of derived ids. It is part of the format.
var derivedIDs = uuid.MustParse("d10a3a00-5ce4-4e1d-9a57-6f0c1b7e2d94")

// idDeriver gives ids to the entities that have none, the same at every load.
type idDeriver struct {
	ordinals map[namesake]uint64
	// taken holds derived ids that a save has written. Someone may copy such an entity and leave the id out.
	taken map[uuid.UUID]bool
}

type namesake struct {
	parent uuid.UUID
	name   string
}

func newIDDeriver(l *layout) *idDeriver {
	d := &idDeriver{ordinals: map[namesake]uint64{}, taken: map[uuid.UUID]bool{}}
	var scanner yamltext.Scanner
	for i := range l.count() {
		// A derived id is of version 5, and says so after its second dash.
		if !l.whole && !strings.Contains(l.text[l.dash(i):l.dash(i+1)], "-5") {
			continue
		}
		if item, _, err := l.item(i, &scanner); err == nil {
			if id, _ := readID(item.Get(keyID)); id.Version() == 5 {
				d.taken[id] = true
			}
		}
	}
	return d
}

// derive makes an id from the parent, the name and how many such entities came before.
func (d *idDeriver) derive(parent uuid.UUID, name string) uuid.UUID {
	for key := (namesake{parent, name}); ; {
		seed := binary.BigEndian.AppendUint64(parent[:], d.ordinals[key])
		d.ordinals[key]++
		if id := uuid.NewSHA1(derivedIDs, append(seed, name...)); !d.taken[id] {
			return id
		}
	}
}
