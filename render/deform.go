package render

import (
	"math"

	"github.com/diorama-editor/diorama/render/internal/vk"
)

var deformProgram = &program{shader: "deform.comp", layout: deformLayout}

// deformPass skins and morphs each part of each instance once for all the passes
// of a picture, and only the vertices of the finest level that any of them draws.
type deformPass struct {
	jobs      []deformJob
	owners    []jobOwner
	firstJobs []uint32 // of each work group
	vertices  int

	jobBuffer, firstJobBuffer, output scratchBuffer
}

// deformJob mirrors a job in deform.comp. Until upload, first holds the vertices that it needs.
type deformJob struct {
	first, rig, joints, weights     int32
	offset, targets, rigVertices, _ int32
}

// jobOwner is a pose that has a job for each of its batch's deformed parts.
type jobOwner struct {
	data *batchData
	pose int
}

func (d *deformPass) reset() {
	for _, owner := range d.owners {
		owner.data.jobs[owner.pose] = 0
	}
	clear(d.owners)
	d.jobs, d.owners, d.firstJobs, d.vertices = d.jobs[:0], d.owners[:0], d.firstJobs[:0], 0
}

// jobsOf returns the first job of a pose.
func (d *deformPass) jobsOf(data *batchData, pose int) int {
	if pose >= len(data.jobs) {
		data.jobs = append(data.jobs, make([]int32, pose+1-len(data.jobs))...)
	}
	if data.jobs[pose] == 0 {
		data.jobs[pose] = int32(len(d.jobs) + 1)
		d.jobs, d.owners = append(d.jobs, make([]deformJob, data.batch.DeformedParts)...), append(d.owners, jobOwner{data, pose})
	}
	return int(data.jobs[pose] - 1)
}

func (d *deformPass) need(job, vertices int) {
	d.jobs[job].first = max(d.jobs[job].first, int32(vertices))
}

func (d *deformPass) upload(p *picture) {
	if len(d.jobs) == 0 || p.f.Fail(nil) {
		return
	}
	next := 0
	for _, owner := range d.owners {
		b := owner.data.batch
		pose := owner.data.poses.start + owner.pose*b.PoseTexels
		for i := range b.Parts {
			part := &b.Parts[i]
			if !part.Deformed() {
				continue
			}
			m, job := owner.data.parts[i].mesh, &d.jobs[next]
			count := int(job.first)
			*job = deformJob{
				first: int32(d.vertices), rig: int32(m.rig.start), joints: -1, weights: int32(pose + part.WeightTexel),
				offset: int32(d.vertices - m.vertices.start), rigVertices: int32(m.vertices.count),
			}
			if part.Skinned {
				job.joints = int32(pose + part.MatrixTexel)
			}
			if part.Morphed {
				job.targets = int32(len(part.Surface.Targets))
			}
			for d.vertices += count; len(d.firstJobs)*groupSize < d.vertices; {
				d.firstJobs = append(d.firstJobs, uint32(next))
			}
			next++
		}
	}
	d.jobs = append(d.jobs, deformJob{first: math.MaxInt32})
	d.jobBuffer.fill(p.f, p.gpu.Device, vk.Uint4, vk.Bytes(d.jobs))
	d.firstJobBuffer.fill(p.f, p.gpu.Device, vk.Uint, vk.Bytes(d.firstJobs))
	d.output.reserve(p.f, p.gpu.Device, d.vertices, vk.Uint4)
}

func (d *deformPass) run(p *picture) {
	if !p.use(variant{program: deformProgram}) {
		return
	}
	whole := func(buffer vk.Buffer) vk.Binding { return vk.Binding{Data: vk.Slice{Buffer: buffer}} }
	for first := 0; first < d.vertices; first += dispatchSize {
		end := min(first+dispatchSize, d.vertices)
		p.f.Bind(p.newSet(deformLayout, 0, whole(p.buffers.arena.buffer), whole(p.gpu.content.rigs.buffer), whole(d.jobBuffer.buffer), whole(d.firstJobBuffer.buffer),
			vk.Binding{Data: vk.Slice{Buffer: d.output.buffer, Offset: first * texelSize, Size: (end - first) * texelSize}}))
		p.f.Push(vk.Bytes([]int32{int32(first), int32(end)}))
		p.f.Dispatch((end-first+groupSize-1)/groupSize, 1)
	}
}
