package projectcheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
	"github.com/diorama-editor/diorama/internal/base/suggest"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// clipChecker finds what would keep a scene's models from moving as they should.
type clipChecker struct {
	world   *engine.World
	library *assets.Library
	manager anim.Manager

	findings []scenefile.Finding
	reported map[string]bool
	seen     map[[2]*assets.Model]bool // a model, and a file that it takes clips from
}

// checkClips warns of clips, bones and nodes that are missing, and of clips that fit their rig badly.
// A problem that a crowd shares is given once.
func (p *openProject) checkClips(w *engine.World) []scenefile.Finding {
	c := clipChecker{world: w, library: p.library, reported: map[string]bool{}, seen: map[[2]*assets.Model]bool{}}
	w.LoadAssets(p.library, engine.ModelAssets|engine.ClipAssets)
	for e := range w.Descendants(w.Root()) {
		component := w.Models.Get(e)
		if component == nil || component.Asset.IsZero() || w.Members.Has(e) {
			continue
		}
		model := p.library.Model(component.Asset).Get()
		if model == nil {
			continue
		}
		for name := range component.Hidden.All() {
			if model.Node(name) == assets.None {
				c.warn(e, "model.hidden", fmt.Sprintf("%s has no node %q", model.Name, name))
			}
		}
		if name := component.Variant; name != "" && !slices.Contains(model.Variants, name) {
			c.warn(e, "model.variant", fmt.Sprintf("%s has no variant %q%s", model.Name, name, suggest.Hint(name, model.Variants)))
		}
		c.checkFile(e, model, model)
		if animator := w.Animators.Get(e); animator != nil {
			c.checkAnimator(e, model, animator)
		}
	}
	return c.findings
}

func (c *clipChecker) warn(e ecs.Entity, field, message string) {
	// The player adds what is shown instead, to a problem that the file has too.
	if problem, _, _ := strings.Cut(message, "; the rest pose"); !c.reported[problem] {
		c.reported[problem] = true
		c.findings = append(c.findings, scenefile.Finding{Entity: c.world.ID(e), Message: field + ": " + message, Warning: true})
	}
}

func (c *clipChecker) checkAnimator(e ecs.Entity, model *assets.Model, animator *engine.Animator) {
	clips := anim.ClipsOf(c.library, model, animator)
	if clips.Err != nil {
		return // the reference is reported
	}
	play := func(field string, a engine.Animator, layers []engine.AnimationLayer) {
		var player anim.Player
		if err := c.manager.Play(&player, c.library, model, &a, layers); err != nil {
			for line := range strings.Lines(err.Error()) {
				c.findings = append(c.findings, scenefile.Finding{Entity: c.world.ID(e), Message: field + ": " + strings.TrimSpace(line), Warning: true})
			}
		}
		for clip := range player.Clips() {
			for _, warning := range clip.Warnings {
				if !strings.Contains(warning, "its bone map") {
					c.warn(e, field, warning)
				}
			}
		}
	}
	alone := *animator
	alone.Blend = engine.List[engine.BlendClip]{}
	play("animator.clip", alone, nil)
	alone.Clip = ""
	if layers := ecs.StoreOf[engine.AnimationLayers](c.world.ECS).Get(e); layers != nil {
		play("animation_layers.layers", alone, layers.Layers)
	}
	alone.Blend = animator.Blend
	play("animator.blend", alone, nil)
	for _, clip := range clips.Clips {
		c.checkFile(e, model, clip.Model)
	}
}

// checkFile looks at the settings of a file, and at how its clips fit a model, whether or not they are played yet.
func (c *clipChecker) checkFile(e ecs.Entity, model, file *assets.Model) {
	if c.seen[[2]*assets.Model{model, file}] {
		return
	}
	c.seen[[2]*assets.Model{model, file}] = true
	field := "model.asset"
	if file != model {
		field = "animator.sources"
	}
	for _, pair := range file.BoneMap {
		if pair.Node != "" && file.Node(pair.Node) == assets.None {
			c.warn(e, field, humanoid.LostBone(file, pair))
		}
	}
	for _, clip := range file.Clips {
		if clip.Problem != "" {
			c.warn(e, field, fmt.Sprintf("%s: clip %q: %s", file.Name, clip.Name, clip.Problem))
		}
	}
	if file == model || slices.ContainsFunc(c.findings, func(f scenefile.Finding) bool { return strings.Contains(f.Message, file.Name+": clip ") }) {
		return
	}
	pairs := retarget.New(humanoid.Recognise(file), humanoid.Recognise(model))
	for _, clip := range file.Clips {
		if fit := pairs.Judge(clip.Tracks); fit.Problem != "" && clip.Duration > 0 {
			c.warn(e, field, fmt.Sprintf("%s: clip %q is a poor match: %s", file.Name, clip.Name, fit.Problem))
			return // its other clips are for the same rig
		}
	}
}
