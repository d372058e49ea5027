package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/texture"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

const (
	// One frame uploads about this many bytes of textures, in pieces that the staging ring can hold.
	uploadStep, uploadPiece = 8 << 20, 2 << 20
	// Jobs start while the images that have one hold fewer pixels than this, which bounds their memory.
	maxPreparingPixels = 2 * 4096 * 4096
)

// imageUpload fills an image over several frames. Nothing draws it until it is complete.
type imageUpload struct {
	image vk.Image
	spec  vk.ImageSpec
	// levels holds the rows that are still to go, beginning at this level and row of texels.
	levels     [][]byte
	level, row int
	layout     texture.Layout // of a map
}

func (c *content) newUpload(spec vk.ImageSpec, levels [][]byte) (*imageUpload, error) {
	spec.Levels = len(levels)
	image, err := c.device.NewImage(spec)
	if err != nil {
		return nil, err
	}
	return &imageUpload{image: image, spec: spec, levels: slices.Clone(levels)}, nil
}

// advance uploads until the frame has had its share, and reports whether the image is complete.
func (u *imageUpload) advance(f *vk.Frame) bool {
	for u.level < len(u.levels) && f.Uploaded() < uploadStep {
		rest := &u.levels[u.level]
		rowBytes, rowHeight := u.spec.Row(u.level)
		rows := min(max(uploadPiece/rowBytes, 1), len(*rest)/rowBytes)
		if !f.UploadRows(u.image, u.level, u.row, (*rest)[:rows*rowBytes]) {
			return false
		}
		if *rest, u.row = (*rest)[rows*rowBytes:], u.row+rows*rowHeight; len(*rest) == 0 {
			*rest, u.level, u.row = nil, u.level+1, 0
		}
	}
	return u.level == len(u.levels)
}

// streamTextures starts the jobs that there is room for, and submits one frame's share of uploads.
func (c *content) streamTextures() error {
	if c.replan {
		c.plan()
	}
	c.startJobs()
	if !c.hasUploads() {
		return nil
	}
	f, err := c.device.Begin()
	if err != nil {
		return err
	}
	for _, m := range slices.Clone(c.preparing) {
		c.advance(f, m)
	}
	c.advanceSkies(f)
	err = f.Submit()
	if c.startJobs(); err == nil && c.hasUploads() {
		c.wake()
	}
	return err
}

// finishTextures returns when a scene's maps and a sky, which may be nil, are on the device as planned.
// A thumbnail has only previews, and so does not wait for the maps of other scenes.
func (c *content) finishTextures(scene *batch.Scene, sky *assets.Image) error {
	if c.replan {
		c.plan()
	}
	awaitsMaps := c.texturesPending() > 0 && slices.ContainsFunc(scene.Batches, hasStreamedMaps)
	for awaitsMaps && c.texturesPending() > 0 || sky != nil && !c.wantSky(sky).done {
		version := c.jobs.Version()
		if c.startJobs(); !c.hasUploads() {
			c.jobs.WaitSince(version)
		}
		if err := c.streamTextures(); err != nil {
			return err
		}
	}
	return nil
}

func hasStreamedMaps(b *batch.Batch) bool {
	streamed := func(m assets.Material) bool {
		listed := newMaterial(materialKey{Material: m})
		return slices.ContainsFunc(listed.maps, func(use materialMap) bool { return use.key.isStreamed() })
	}
	return slices.ContainsFunc(b.Materials, streamed) || b.Layers != nil && slices.ContainsFunc(b.Layers[:], streamed)
}

// texturesPending counts the images that are not yet shown at their best.
func (c *content) texturesPending() int { return len(c.waiting) + len(c.preparing) }

func (c *content) hasUploads() bool {
	return c.hasSkyUploads() || slices.ContainsFunc(c.preparing, func(m *mapImage) bool {
		return m.upload != nil || m.job.offered.Load() != nil || m.job.err.Load() != nil
	})
}

func (c *content) startJobs() {
	pixels := 0
	for _, m := range c.preparing {
		pixels += m.source.Width * m.source.Height
	}
	for ; len(c.waiting) > 0 && pixels < maxPreparingPixels; c.waiting = c.waiting[1:] {
		m := c.waiting[0]
		pixels += m.source.Width * m.source.Height
		c.prepare(m)
	}
}

func (c *content) prepare(m *mapImage) {
	ctx, cancel := context.WithCancel(context.Background())
	job := &textureJob{layout: m.planned, cancel: cancel}
	m.job, c.preparing = job, append(c.preparing, m)
	source, cache, wake, wantsInterim := m.source, c.cache, c.wake, m.layout == texture.Layout{} && !c.ranOut
	c.jobs.Go(func(queue context.Context) {
		defer context.AfterFunc(queue, cancel)()
		t, err := texture.Prepare(ctx, source, job.layout, cache, func(interim *texture.Texture) {
			if wantsInterim {
				job.offered.Store(interim)
				wake()
			}
		})
		if job.offered.Store(t); err != nil {
			job.err.Store(&err)
		}
	})
}

// advance uploads what a map's job has offered, and shows it once it is complete.
func (c *content) advance(f *vk.Frame, m *mapImage) {
	if err := m.job.err.Load(); err != nil {
		c.warn(fmt.Sprintf("a texture stays blurred: %v", *err))
		m.failed = true
		c.stopPreparing(m)
	}
	if m.job == nil || f.Uploaded() >= uploadStep || f.Fail(nil) {
		return
	}
	if t := m.job.offered.Load(); t != nil && m.upload == nil {
		u, err := c.newUpload(vk.ImageSpec{Width: t.Width, Height: t.Height, Format: formatOf(t.Layout)}, t.Data)
		if f.Fail(err) {
			return
		}
		m.job.offered.CompareAndSwap(t, nil)
		m.upload, u.layout = u, t.Layout
	}
	if u := m.upload; u != nil && u.advance(f) {
		c.device.FreeImage(m.image)
		m.image, m.layout, m.upload = u.image, u.layout, nil
		if c.shown++; m.layout == m.planned {
			c.stopPreparing(m)
		}
	}
}

func (c *content) stopPreparing(m *mapImage) {
	if m.job == nil {
		return
	}
	if m.job.cancel(); m.upload != nil {
		c.device.FreeImage(m.upload.image)
	}
	m.job, m.upload = nil, nil
	c.preparing = slices.DeleteFunc(c.preparing, func(other *mapImage) bool { return other == m })
}
