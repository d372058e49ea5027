package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/render/internal/texture"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// Smaller images take little memory, and are often palettes or pixel art, which must stay exact.
const minCompressedPixels = 512 * 512

// texturePlan is how all maps are stored. It depends only on the maps, the device and the
// budget, and not on the order in which maps were asked for, so pictures are repeatable.
type texturePlan struct {
	compress bool
	// simple is for a software driver, which decodes the older formats much faster than BC7.
	simple  bool
	maxSide int
}

func (p texturePlan) layoutOf(key textureKey) texture.Layout {
	l := texture.Layout{Width: key.source.Width, Height: key.source.Height, SRGB: key.srgb, Alpha: key.alpha}
	switch {
	case !p.compress || l.Width*l.Height < minCompressedPixels:
	case key.normal && !key.srgb:
		l.Encoding = texture.BC5
	case !p.simple:
		l.Encoding = texture.BC7
	case key.source.Opaque:
		l.Encoding = texture.BC1
	default:
		l.Encoding = texture.BC3
	}
	return l.Within(p.maxSide)
}

// planTextures returns the best plan that fits a budget. A GPU samples compressed textures faster than plain ones,
// so it always gets them. A software driver gets them only when the choice is to lose mipmaps. The largest images lose theirs first.
func planTextures(keys []textureKey, limits *vk.Limits, slowBlocks bool, budget int) texturePlan {
	const leastSide = 128
	p := texturePlan{compress: limits.BlockTextures && !slowBlocks, simple: slowBlocks, maxSide: limits.ImageSize}
	for p.maxSide > leastSide {
		bytes := 0
		for _, key := range keys {
			bytes += p.layoutOf(key).Bytes()
		}
		switch {
		case bytes <= budget:
			return p
		case limits.BlockTextures && !p.compress:
			p.compress = true
		default:
			p.maxSide /= 2
		}
	}
	return p
}

// plan gives every map its layout, and lists those that are not in it.
func (c *content) plan() {
	var keys []textureKey
	budget, longest := c.budget, 0
	for key := range c.textures {
		if key.isStreamed() {
			keys, longest = append(keys, key), max(longest, key.source.Width, key.source.Height)
		} else {
			budget -= texture.Layout{Width: key.source.Width, Height: key.source.Height}.Bytes()
		}
	}
	p := planTextures(keys, &c.device.Limits, c.profile.slowBlocks, budget)
	if p.maxSide < min(longest, c.warnedSide) {
		c.warnedSide = p.maxSide
		c.warn(fmt.Sprintf("the textures do not fit in the %d MB that %s has for them; they are shown at no more than %d pixels a side", c.budget>>20, c.device.Adapter.Name, p.maxSide))
	}
	c.waiting, c.replan = c.waiting[:0], false
	for _, key := range keys {
		m := c.textures[key]
		if m.planned = p.layoutOf(key); m.job != nil && m.job.layout != m.planned {
			c.stopPreparing(m)
		}
		if m.job == nil && m.layout != m.planned && !m.failed {
			c.waiting = append(c.waiting, m)
		}
	}
	// Those that give memory back go first, and then the quick ones.
	growth := func(m *mapImage) int { return m.planned.Bytes() - m.layout.Bytes() }
	slices.SortFunc(c.waiting, func(a, b *mapImage) int { return cmp.Compare(growth(a), growth(b)) })
}

// shrinkTextures halves the budget after the device has run out of memory, and frees the
// largest maps, which show their previews for a while. It reports whether there was enough to be worth giving up.
func (c *content) shrinkTextures() bool {
	const leastBudget = 1 << 20
	planned := 0
	for _, m := range c.textures {
		planned += m.planned.Bytes()
	}
	if planned <= leastBudget || c.budget <= leastBudget || planned < c.device.Memory().Used/64 {
		return false
	}
	c.budget, c.ranOut = min(c.budget, planned)/2, true
	for len(c.preparing) > 0 {
		c.stopPreparing(c.preparing[0])
	}
	c.plan()
	for _, m := range c.waiting {
		c.device.FreeImage(m.image)
		m.image, m.layout = vk.Image{}, texture.Layout{}
	}
	c.shown++
	_ = c.device.Wait() // frees them; a lost device shows in the next frame
	return true
}

func formatOf(l texture.Layout) vk.Format {
	formats := [...][2]vk.Format{
		texture.RGBA8: {vk.RGBA8, vk.SRGBA8}, texture.BC1: {vk.BC1, vk.SRGBBC1}, texture.BC3: {vk.BC3, vk.SRGBBC3},
		texture.BC5: {vk.BC5, vk.BC5}, texture.BC7: {vk.BC7, vk.SRGBBC7},
	}[l.Encoding]
	if l.SRGB {
		return formats[1]
	}
	return formats[0]
}
