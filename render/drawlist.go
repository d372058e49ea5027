package render

import (
	"math"
	"slices"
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
	// layerStarts are the places in Blended at which a backdrop is made, and backdrops the same among the commands.
	layerStarts, backdrops []int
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

	sorter commandSorter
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
	// distance orders the commands of one state.
	distance float32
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
		t.addRun(p.buffers.batches[list.Runs[i].BatchIndex], &list.Runs[i])
	}
	list.draws.start = len(t.commands)
	firstSpeckDraw := len(t.speckDraws)
	for i := range list.Draws {
		t.addDraw(p, &list.Draws[i], firstEntry, list.draws.start)
	}
	t.sorter.sort(t, list.draws.start, firstSpeckDraw)
	list.draws.count, list.blended.start = len(t.commands)-list.draws.start, len(t.commands)
	list.backdrops = list.backdrops[:0]
	layerStart := list.blended.start
	for i := range list.Blended {
		if slices.Contains(list.layerStarts, i) {
			layerStart = len(t.commands)
			list.backdrops = append(list.backdrops, layerStart)
		}
		t.addDraw(p, &list.Blended[i], firstEntry, layerStart)
	}
	list.blended.count = len(t.commands) - list.blended.start
	if t.specks > firstSpeck {
		t.speckViews = append(t.speckViews, speckView{to, span{firstSpeck, t.specks - firstSpeck}})
	}
	p.stats.Triangles += list.Triangles
}

// addRun gives each instance that has a pose of its own a row of its own.
func (t *drawTables) addRun(data *batchData, r *batch.Run) {
	if r.Rigid {
		t.runs = append(t.runs, [4]uint32{uint32(t.entries), uint32(data.instances.start + r.Slot*instanceTexels)})
		t.entries += r.Count
		return
	}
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

func speckFeatures(part features) features { return part&^notForSpecks | isSpeck }

// partOf uploads a draw's mesh if it has to. Having failed the frame, it gives no pool.
func (p *picture) partOf(d *batch.Draw) commandPart {
	part := &p.buffers.batches[d.BatchIndex].parts[d.PartIndex]
	if d.Level == batch.Speck {
		return commandPart{drawState: drawState{features: speckFeatures(part.features)}, material: part.material, distance: d.Distance}
	}
	if part.mesh.pool == nil && !p.f.Fail(nil) {
		p.gpu.content.uploadMesh(p.f, part.mesh)
	}
	return commandPart{drawState{part.mesh.pool, part.features, part.cullBack, part.clockwise}, part.material, part.mesh, d.Distance}
}

// addDraw extends the last command where it can, unless that lies before firstCommand.
func (t *drawTables) addDraw(p *picture, d *batch.Draw, firstEntry, firstCommand int) {
	part := p.partOf(d)
	entry, record := firstEntry+d.First, uint32(p.buffers.batches[d.BatchIndex].records.start+int(d.PartIndex)*partTexels)
	last := len(t.commands) - 1
	extends := last >= firstCommand && t.parts[last].drawState == part.drawState && t.parts[last].material == part.material && t.parts[last].mesh == part.mesh
	if d.Level == batch.Speck {
		t.addSpecks(d, part, entry, record, extends)
		return
	}
	if part.pool == nil {
		return
	}
	level := part.mesh.levels[d.Level]
	if d.Indices > 0 {
		level.firstIndex, level.indices = level.firstIndex+int(d.FirstIndex), int(d.Indices)
	}
	if extends && int(t.commands[last].FirstIndex) == level.firstIndex && int(t.commands[last].Indices) == level.indices {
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

// commandSorter gathers the commands that need the same state, the nearest first.
type commandSorter struct {
	groupOf  map[drawState]int
	nearest  []float32 // of each group
	groups   []int32   // of each command
	keys     []uint64
	commands []vk.DrawCommand
	parts    []commandPart
}

// sort orders the commands from first on, and keeps the speck draws that name them right.
func (s *commandSorter) sort(t *drawTables, first, firstSpeckDraw int) {
	clear(s.groupOf)
	s.nearest, s.groups, s.keys = s.nearest[:0], s.groups[:0], s.keys[:0]
	parts, group := t.parts[first:], 0
	for i := range parts {
		if i == 0 || parts[i].drawState != parts[i-1].drawState {
			var found bool
			if group, found = s.groupOf[parts[i].drawState]; !found {
				group = len(s.nearest)
				s.groupOf[parts[i].drawState], s.nearest = group, append(s.nearest, math.MaxFloat32)
			}
		}
		s.groups, s.nearest[group] = append(s.groups, int32(group)), min(s.nearest[group], parts[i].distance)
	}
	// The top half of a positive float orders as well, within a percent.
	coarse := func(distance float32) uint64 { return uint64(math.Float32bits(distance) >> 16) }
	for i, group := range s.groups {
		s.keys = append(s.keys, coarse(s.nearest[group])>>3<<52|uint64(group&0xfff)<<40|coarse(parts[i].distance)<<24|uint64(i))
	}
	if len(parts) >= 1<<24 || slices.IsSorted(s.keys) {
		return
	}
	slices.Sort(s.keys)
	s.commands, s.parts = append(s.commands[:0], t.commands[first:]...), append(s.parts[:0], parts...)
	movedTo := s.groups
	for to, key := range s.keys {
		from := key & (1<<24 - 1)
		t.commands[first+to], parts[to], movedTo[from] = s.commands[from], s.parts[from], int32(first+to)
	}
	clear(s.parts)
	for i := firstSpeckDraw; i < len(t.speckDraws); i++ {
		word := &t.speckDraws[i][3]
		*word = uint32(movedTo[int(*word>>8)-first])<<8 | *word&0xff
	}
}
