package render

import (
	"math"
	"sort"

	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// drawList is what one view shows, and its commands in the present submission.
type drawList struct {
	batch.List
	draws, blended span
}

// drawTables turn culled lists into draw commands, and into the tables from
// which the compute passes make what those commands read.
type drawTables struct {
	commands []vk.DrawCommand
	// parts has the state that each command needs.
	parts []commandPart

	// The rows that instances.glsl reads, and the entries and records that they span.
	runs, draws, speckDraws  [][4]uint32
	entries, records, specks int
	speckViews               []speckView
	deform                   deformPass

	runBuffer, drawBuffer, speckDrawBuffer, commandBuffer, recordBuffer, speckBuffer scratchBuffer
	// inputs are what a pass that draws meshes reads.
	inputs []graph.Use

	groups  [][]*batch.Draw
	groupOf map[drawState]int
}

// drawState is all that a call needs but for the material.
type drawState struct {
	pool                *meshPool // nil for specks
	features            features
	cullBack, clockwise bool
}

type commandPart struct {
	drawState
	material *material
	mesh     *mesh
}

// target is the image that a list is drawn to.
type target struct {
	projection             *lighting.Projection
	width, height, samples int
}

// speckView is the range of specks that one target shows.
type speckView struct {
	target
	specks span
}

func (t *drawTables) reset() {
	clear(t.parts)
	t.commands, t.parts, t.runs, t.draws, t.speckDraws, t.speckViews = t.commands[:0], t.parts[:0], t.runs[:0], t.draws[:0], t.speckDraws[:0], t.speckViews[:0]
	t.entries, t.records, t.specks, t.inputs = 0, 0, 0, t.inputs[:0]
	t.deform.reset()
}

func (t *drawTables) free(device *vk.Device) {
	for _, b := range []*scratchBuffer{
		&t.runBuffer, &t.drawBuffer, &t.speckDrawBuffer, &t.commandBuffer, &t.recordBuffer, &t.speckBuffer,
		&t.deform.jobBuffer, &t.deform.firstJobBuffer, &t.deform.output,
	} {
		device.FreeBuffer(b.buffer)
	}
}

// add gives a list its commands.
func (t *drawTables) add(p *picture, list *drawList, to target) {
	firstEntry, firstSpeck := t.entries, t.specks
	for i := range list.Runs {
		t.addRun(p.buffers.batches[list.Runs[i].Batch.Index], &list.Runs[i])
	}
	list.draws.start = len(t.commands)
	for _, group := range t.group(p, list.Draws) {
		for _, d := range group {
			t.addDraw(p, d, firstEntry, list.draws.start)
		}
		clear(group)
	}
	list.draws.count, list.blended.start = len(t.commands)-list.draws.start, len(t.commands)
	for i := range list.Blended {
		t.addDraw(p, &list.Blended[i], firstEntry, list.blended.start)
	}
	list.blended.count = len(t.commands) - list.blended.start
	if t.specks > firstSpeck {
		t.speckViews = append(t.speckViews, speckView{to, span{firstSpeck, t.specks - firstSpeck}})
	}
	p.stats.Triangles += list.Triangles
}

// addRun gives each instance that has a pose of its own a row of its own.
func (t *drawTables) addRun(data *batchData, r *batch.Run) {
	b := r.Batch
	for slot, end := r.Slot, r.Slot+r.Count; slot < end; {
		count, pose, job := end-slot, 0, 0
		if b.Posed {
			count, pose = 1, slot
		}
		if b.DeformedParts > 0 {
			job = t.deform.jobsOf(data, pose)
		}
		t.runs = append(t.runs, [4]uint32{
			uint32(t.entries), uint32(data.instances.start + slot*instanceTexels), uint32(data.poses.start + pose*b.PoseTexels), uint32(job),
		})
		t.entries, slot = t.entries+count, slot+count
	}
}

// group gathers the draws that need the same state, and otherwise keeps their order.
func (t *drawTables) group(p *picture, draws []batch.Draw) [][]*batch.Draw {
	clear(t.groupOf)
	var last drawState
	index := -1
	for i := range draws {
		if state := p.partOf(&draws[i]).drawState; state != last || index < 0 {
			var found bool
			if index, found = t.groupOf[state]; !found {
				if index = len(t.groupOf); index == len(t.groups) {
					t.groups = append(t.groups, nil)
				}
				t.groupOf[state], t.groups[index] = index, t.groups[index][:0]
			}
			last = state
		}
		t.groups[index] = append(t.groups[index], &draws[i])
	}
	return t.groups[:len(t.groupOf)]
}

// partOf uploads a draw's mesh if it has to. Having failed the frame, it gives no pool.
func (p *picture) partOf(d *batch.Draw) commandPart {
	part := &p.buffers.batches[d.Batch.Index].parts[d.Part.Index]
	if d.Level == batch.Speck {
		return commandPart{drawState: drawState{features: part.features&^notForSpecks | isSpeck}, material: part.material}
	}
	if part.mesh.pool == nil && !p.f.Fail(nil) {
		p.gpu.content.uploadMesh(p.f, part.mesh)
	}
	return commandPart{drawState{part.mesh.pool, part.features, part.cullBack, part.clockwise}, part.material, part.mesh}
}

// addDraw extends the last command where it can, unless that lies before firstCommand.
func (t *drawTables) addDraw(p *picture, d *batch.Draw, firstEntry, firstCommand int) {
	part := p.partOf(d)
	entry, record := firstEntry+d.First, uint32(p.buffers.batches[d.Batch.Index].records.start+d.Part.Index*partTexels)
	last := len(t.commands) - 1
	extends := last >= firstCommand && t.parts[last] == part
	if d.Level == batch.Speck {
		t.addSpecks(d, part, entry, record, extends)
		return
	}
	if part.pool == nil {
		return
	}
	level := &part.mesh.levels[d.Level]
	if extends && int(t.commands[last].FirstIndex) == level.firstIndex {
		t.commands[last].Instances += uint32(d.Count)
	} else {
		t.parts, t.commands = append(t.parts, part), append(t.commands, vk.DrawCommand{
			Indices: uint32(level.indices), Instances: uint32(d.Count), FirstIndex: uint32(level.firstIndex),
			BaseVertex: int32(part.mesh.vertices.start), FirstInstance: uint32(t.records),
		})
	}
	t.draws = append(t.draws, [4]uint32{uint32(t.records), uint32(entry), record, uint32(d.Level)})
	if t.records += d.Count; part.features&isDeformed == 0 {
		return
	}
	row := sort.Search(len(t.runs), func(i int) bool { return int(t.runs[i][0]) > entry }) - 1
	for ; row < len(t.runs) && int(t.runs[row][0]) < entry+d.Count; row++ {
		t.deform.need(int(t.runs[row][3])+d.Part.DeformedIndex, level.vertices)
	}
}

// addSpecks writes commands with no indices, for specks.comp to count up.
func (t *drawTables) addSpecks(d *batch.Draw, part commandPart, entry int, record uint32, extends bool) {
	grow := uint32(min(16*math.Log2(float64(d.Grow))+0.5, 255))
	for left := d.Count; left > 0; extends = false {
		room := 0
		if extends {
			room = specksPerCommand - (t.specks - int(t.commands[len(t.commands)-1].BaseVertex)/4)
		}
		if room == 0 {
			t.parts, t.commands = append(t.parts, part), append(t.commands, vk.DrawCommand{Instances: 1, BaseVertex: int32(4 * t.specks)})
			room = specksPerCommand
		}
		t.speckDraws = append(t.speckDraws, [4]uint32{uint32(t.specks), uint32(entry), record, uint32(len(t.commands)-1)<<8 | grow})
		count := min(left, room)
		t.specks, entry, left = t.specks+count, entry+count, left-count
	}
}
