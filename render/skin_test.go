package render

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/render/view"
)

func (s *studio) pose(e ecs.Entity, clip int, seconds float64) {
	pose, err := anim.PoseModel(s.World.Geometry(e, s.Library), clip, seconds)
	if err != nil {
		s.Fatal(err)
	}
	s.World.Skinnings.Set(e, *pose)
}

// bake returns a still model of the triangles that the CPU gives for an entity's pose.
func (s *studio) bake(e ecs.Entity) *assets.Model {
	surface := assets.Surface{Material: assets.None}
	for triangle := range anim.Triangles(s.World.Geometry(e, s.Library), s.World.Skinnings.Get(e)) {
		for _, corner := range triangle {
			surface.Indices = append(surface.Indices, uint32(len(surface.Positions)))
			surface.Positions = append(surface.Positions, narrow(corner, 0).Vec3())
			surface.Normals = append(surface.Normals, mgl32.Vec3{0, 1, 0})
		}
	}
	node := assets.NewNode("Baked", assets.None)
	node.Mesh = 0
	return &assets.Model{Nodes: []assets.Node{node}, Meshes: []assets.Mesh{{Surfaces: []assets.Surface{surface}}}}
}

// ribbon is a strip 2 m tall with a joint for each row. Its clip bends it into a
// wave and widens it by a morph target.
func ribbon(joints int) *assets.Model {
	surface := assets.Surface{Material: assets.None, Targets: make([]assets.MorphTarget, 1)}
	mesh := assets.NewNode("Ribbon", assets.None)
	mesh.Mesh, mesh.Skin, mesh.Weights = 0, 0, []float32{0}
	model := &assets.Model{Nodes: []assets.Node{mesh}, Skins: make([]assets.Skin, 1), Clips: []assets.Clip{{Name: "Wave", Duration: 1}}}
	tracks := []assets.Track{{Property: assets.Weights, Times: []float32{0, 1}, Values: []float32{0, 1}}}
	for j := range joints {
		y := 2 * float32(j) / float32(joints-1)
		model.Nodes = append(model.Nodes, assets.NewNode(fmt.Sprint("Joint", j), assets.None))
		model.Skins[0].Joints, model.Skins[0].InverseBinds = append(model.Skins[0].Joints, j+1), append(model.Skins[0].InverseBinds, geom.Identity32())
		tracks = append(tracks, assets.Track{Node: j + 1, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 0.4 * float32(math.Sin(4*float64(y))), 0, 0}})
		for _, x := range []float32{-0.1, 0.1} {
			surface.Positions, surface.Normals = append(surface.Positions, mgl32.Vec3{x, y, 0}), append(surface.Normals, mgl32.Vec3{0, 0, 1})
			surface.Joints, surface.Weights = append(surface.Joints, [4]uint16{uint16(j)}), append(surface.Weights, [4]float32{1})
			surface.Targets[0].Positions = append(surface.Targets[0].Positions, mgl32.Vec3{x * y, 0, 0})
		}
		if v := uint32(2 * j); j > 0 {
			surface.Indices = append(surface.Indices, v-2, v-1, v+1, v-2, v+1, v)
		}
	}
	model.Meshes, model.Clips[0].Tracks = []assets.Mesh{{Surfaces: []assets.Surface{surface}, Targets: []string{"Wide"}}}, tracks
	return model
}

// The picture, shadows and outlines of instances in different poses are those of
// the triangles that the CPU poses for inspect.
func TestGPUPoseAgreesWithCPUPose(t *testing.T) {
	for name, model := range map[string]*assets.Model{"character": character.Build(character.Hero), "1500 joints and a morph": ribbon(1500)} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.Width, s.Height = 240, 160
			s.lookFrom(mgl64.Vec3{0, 2.5, 4}, mgl64.Vec3{-22, 0, 0})
			s.floor(10, 0xcccccc)
			for _, mesh := range model.Meshes {
				for i := range mesh.Surfaces {
					mesh.Surfaces[i].Colors = nil
				}
			}
			ref := s.saveModel("rig.glb", model)
			var rigs []ecs.Entity
			for i := range 3 {
				rigs = append(rigs, s.model(ref, mgl64.Vec3{1.5 * float64(i-1), 0, 0}))
				s.World.Materials.Set(rigs[i], engine.Material{Color: engine.RGB(0x2040ff), Unlit: true})
			}
			s.Editor.Selected = view.Set{Entities: rigs[:1], Version: 1}
			rest := s.shoot()
			last := len(model.Clips) - 1
			s.pose(rigs[0], last, 0.1)
			s.pose(rigs[1], last, 0.3)
			s.shoot()
			s.pose(rigs[0], last, 0.9)
			posed := s.shoot()
			for i, e := range rigs {
				s.World.Models.Mut(e).Asset = s.saveModel(fmt.Sprint("baked", i, ".glb"), s.bake(e))
				s.World.Skinnings.Remove(e)
			}
			moved, wrong := differing(posed.NRGBA, rest.NRGBA, 24), differing(posed.NRGBA, s.shoot().NRGBA, 24)
			if moved < 0.01 || wrong > moved/10 {
				t.Errorf("posing changed %.2f%% of the pixels, and %.2f%% differ from the CPU's pose", 100*moved, 100*wrong)
			}
		})
	}
}

func TestHeatMapShowsOneJointOfOneEntity(t *testing.T) {
	s := newStudio(t)
	s.lookFrom(mgl64.Vec3{0, 1, 3}, mgl64.Vec3{})
	ref := s.saveModel("rig.glb", ribbon(3))
	shown := s.model(ref, mgl64.Vec3{})
	s.model(ref, mgl64.Vec3{0.6, 0, 0})
	plain := s.shoot()
	s.Editor.HeatMap = view.HeatMap{Entity: shown, Joint: 2}
	p := s.shoot()
	if hot, cold := p.at(0, 1.96, 0), p.at(0, 0.5, 0); hot.R < 200 || hot.B > 60 || cold.R > 20 || cold.B < 100 {
		t.Errorf("full weight is %v and none is %v", hot, cold)
	}
	s.expect("the other instance", p.at(0.6, 1.9, 0), plain.at(0.6, 1.9, 0), 0)
}
