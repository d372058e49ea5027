package assets

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
)

const waveBVH = `HIERARCHY
ROOT Bip01 Pelvis
{
	OFFSET 0 1 0
	CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
	JOINT rig:Arm {
		OFFSET 2 0 0
		CHANNELS 3 Zrotation Yrotation Xrotation
		End Site
		{
			OFFSET 1 0 0
		}
	}
}
MOTION
Frames: 3
Frame Time: .5
0 1 0 0 0 0 0 0 0
4 1 0 90 90 0 0 0 0
8 3 0 0 0 0 0 0 40
`

func loadWave(text, meta string) (*Model, error) {
	files := fstest.MapFS{"wave.bvh": {Data: []byte(text)}}
	if meta != "" {
		files["wave.bvh.meta"] = &fstest.MapFile{Data: []byte("diorama: 1\n" + meta)}
	}
	library := NewLibrary(files, Options{})
	defer library.Close()
	handle := library.Model(Ref{Path: "wave.bvh"})
	library.Wait()
	return handle.Get(), handle.Err()
}

func TestBVHAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"plain": waveBVH, "CRLF and a mark": "\ufeff" + strings.ReplaceAll(waveBVH, "\n", "\r\n"), "CR": strings.ReplaceAll(waveBVH, "\n", "\r"),
		"other case": strings.NewReplacer("End Site", "End site", "Frames: ", "frames :\t", "OFFSET", "offset").Replace(waveBVH),
	} {
		m, err := loadWave(text, "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if m.Node("Bip01 Pelvis") != 0 || m.Nodes[m.Node("rig:Arm_End")].Rest.Translation() != (mgl32.Vec3{3, 1, 0}) || m.Clips[0].Name != "wave" || m.Clips[0].Duration != 1 || m.Warnings != nil {
			t.Errorf("%s: got %+v", name, m)
		}
		// Z and then X, each about the axes that the one before has turned.
		if got := quatOf(m.Clips[0].Tracks[1].Values[4:]).Rotate(mgl32.Vec3{0, 0, 1}); got.Sub(mgl32.Vec3{1, 0, 0}).Len() > 1e-5 {
			t.Errorf("%s: Z is turned to %v", name, got)
		}
	}
}

func TestBadBVHNamesItsLine(t *testing.T) {
	for want, change := range map[string][2]string{
		`wave.bvh: line 7: expected a number, found "x"`: {"2 0 0", "2 x 0"},
		`line 8: expected a channel`:                     {"3 Zrotation", "3 Wrotation"},
		`line 16: it has 2000000000 frames; the limit`:   {"Frames: 3", "Frames: 2000000000"},
		`line 19: frame 2: expected a number`:            {"90 90", "90 nan"},
		`line 17: the frame time`:                        {".5", "0"},
		`limit of 10000 joints`:                          {"\tJOINT", strings.Repeat("JOINT a {\n", 10_000) + "JOINT"},
	} {
		if _, err := loadWave(strings.Replace(waveBVH, change[0], change[1], 1), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if m, err := loadWave(waveBVH[:len(waveBVH)-8], ""); err != nil || m.Clips[0].Duration != 0.5 || !strings.Contains(m.Warnings[0], "2 of its 3 frames") {
		t.Errorf("a file cut short gave %v", err)
	}
}

func FuzzBVH(f *testing.F) {
	f.Add([]byte(waveBVH))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := importBVH(t.Context(), "fuzz.bvh", data, nil); err == nil && m.finish() == nil && len(m.Nodes) == 0 {
			t.Error("a model without nodes was accepted")
		}
	})
}

func TestClipSettingsCutRenameAndMark(t *testing.T) {
	m, err := loadWave(waveBVH, `clips:
  Whole: {take: wave, loop: false, former_names: [wave], events: {late: [7]}}
  Second: {take: wave, from: 0.25, to: 1, loop: true, root_motion: entity, events: {step: [0.5, 0], dust: [0.5]}}
  Beyond: {take: wave, from: 0.5, to: 9}
bones: {left_hand: Gone}
`)
	if err != nil || len(m.Clips) != 3 {
		t.Fatal(m, err)
	}
	whole, second, beyond := m.Clips[0], m.Clips[1], m.Clips[2]
	if whole.Name != "Whole" || !whole.Once || whole.Duration != 1 || whole.Tracks[0].Values[7] != 3 {
		t.Errorf("the take became %+v", whole)
	}
	if second.Duration != 0.75 || second.Travel != TravelEntity || len(second.Events) != 3 || second.Events[1] != (Event{"dust", 0.5}) {
		t.Errorf("the cut is %+v", second)
	}
	// The loop is closed in height and turn, and keeps its travel.
	root, arm := second.Tracks[0].Values, second.Tracks[2].Values
	if mgl32.Vec3(root) != (mgl32.Vec3{2, 1, 0}) || mgl32.Vec3(root[6:]) != (mgl32.Vec3{8, 1, 0}) || quatOf(arm).Dot(quatOf(arm[8:])) < 0.99999 {
		t.Errorf("the loop's keys are %v and %v", root, arm)
	}
	warnings := strings.Join(m.Warnings, "\n")
	for _, want := range []string{`clip "Beyond": 0.5 to 9 s is outside its take "wave"`, `"Gone"`, `"late" at 7 s`} {
		if !strings.Contains(warnings, want) || len(beyond.Tracks) > 0 {
			t.Errorf("no %q in %q", want, warnings)
		}
	}
	if m, _ := loadWave(waveBVH, "clips:\n  A: {from: soon}\n"); len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], `wave.bvh.meta:3:`) || !strings.Contains(m.Warnings[0], `"A"`) {
		t.Errorf("a faulty setting gave %q", m.Warnings)
	}
}

func TestACutSplineIsTheSameCurve(t *testing.T) {
	// x = t³ from 1 to 3.
	clip := Clip{Tracks: []Track{{Property: Weights, Interpolation: CubicSpline, Times: []float32{1, 3}, Values: []float32{99, 1, 3, 27, 27, 99}}}}
	cut := clip.Cut(0.5, 2.5).Tracks[0]
	for seconds, want := range map[float32]float64{0.25: 1, 1: 3.375, 1.5: 8, 2: 15.625} {
		if got := cut.keyAt(seconds)[1]; math.Abs(float64(got)-want) > 1e-4 {
			t.Errorf("at %g s: %g, want %g", seconds, got, want)
		}
	}
}
