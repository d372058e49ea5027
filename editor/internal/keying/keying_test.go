package keying_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
)

type vec = mgl64.Vec3

// lift has a cube, at x = 9 as authored, whose timeline takes it from 0 to 4 in two seconds.
func lift(t *testing.T) *toolstest.Harness {
	h := toolstest.New(t, keying.Install)
	h.Run("create cube Lift; key transform.position 0; set transform.position.x 4; key transform.position 2; set transform.position.x 9")
	return h
}

// wantKeys compares the open timeline, with each track as "field: time=value ...".
func wantKeys(t *testing.T, h *toolstest.Harness, want ...string) {
	t.Helper()
	var got []string
	for _, track := range keying.Of(h.Doc).Timeline().Tracks {
		text := track.Field + ":"
		for _, key := range track.Keys {
			if text += fmt.Sprintf(" %v=%s", key.Time, key.Value); key.Ease != engine.EaseLinear {
				text += "~" + string(key.Ease)
			}
			if key.In+key.Out != "" {
				text += fmt.Sprintf("(%s,%s)", key.In, key.Out)
			}
		}
		got = append(got, text)
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Fatalf("the tracks are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestKeyWritesOneLineAKey(t *testing.T) {
	h := lift(t)
	h.WantSteps(1, func() { h.Run("key material.color 0.5 #ff0000") })
	h.Run("key transform.position 1; key transform.position 1 [1, 2, 3]; key event 0 door: open; save")
	text, err := os.ReadFile(h.Doc.Path())
	h.Must(err)
	want := `      timeline:
        tracks:
          - field: transform.position
            keys:
              - {time: 0, value: [0, 0, 0]}
              - {time: 1, value: [1, 2, 3]}
              - {time: 2, value: [4, 0, 0]}
          - field: material.color
            keys:
              - {time: 0.5, value: "#ff0000"}
          - field: event
            keys:
              - {time: 0, value: "door: open"}
`
	if !strings.Contains(string(text), want) {
		t.Errorf("the file is\n%s", text)
	}
	h.Refuse("key transform.position -1", "not a time")
	h.Refuse("key light.range 1", "no light component")
	h.Refuse("key mesh.asset 1", "can be keyed")
	h.Refuse("key cut 1", "no camera")
	h.Refuse("set timeline.tracks.0.keys.0.time 5", "out of order")
	h.Refuse("set timeline.tracks.0.keys.0.value red", "expected three numbers")
	h.Refuse("track field 0 material.roughness", "expected a number")
}

func TestScrubbingChangesNothingThatIsKept(t *testing.T) {
	h := lift(t)
	h.Run("create sphere Rider; parent Lift; save; select Lift")
	before, err := os.ReadFile(h.Doc.Path())
	h.Must(err)
	h.WantSteps(0, func() { h.Run("timeline time 0.5") })
	h.WantAt("Lift", vec{1, 0, 0})
	h.Want("get transform.position", "[9,0,0]")
	if status := h.Run("status"); !strings.Contains(status, `"dirty":false`) {
		t.Errorf("after scrubbing: %s", status)
	}
	if copied := h.Run("copy"); !strings.Contains(copied, "position: [9, 0, 0]") {
		t.Errorf("the copy is %s", copied)
	}
	h.Run("set name Lift2; set name Lift; save")
	h.WantAt("Lift", vec{1, 0, 0})
	if after, _ := os.ReadFile(h.Doc.Path()); string(after) != string(before) {
		t.Errorf("the file became\n%s", after)
	}
	h.Run("duplicate")
	h.Want("get transform.position", "[9,0,0]")
	h.Run("undo; timeline time 1; track remove 0")
	h.WantAt("Lift", vec{9, 0, 0})
	h.Run("undo")
	h.WantAt("Lift", vec{2, 0, 0})
	h.Run("timeline stop")
	h.WantAt("Lift", vec{9, 0, 0})
}

func TestEditsBecomeKeys(t *testing.T) {
	h := lift(t)
	h.Run("timeline time 1; set transform.position.y 3; set transform.scale.x 2")
	wantKeys(t, h, "transform.position: 0=[0, 0, 0] 1=[2, 3, 0] 2=[4, 0, 0]")
	h.Run("timeline record on; tool rotate")
	h.WantSteps(1, func() { h.Enter(gizmo.Y, "720") })
	h.Run("create light Lamp; set light.intensity 5")
	wantKeys(t, h, "transform.position: 0=[0, 0, 0] 1=[2, 3, 0] 2=[4, 0, 0]", "transform.rotation: 0=[0, 0, 0] 1=[0, 720, 0]", "light.intensity: 0=1 1=5")
	h.Run("timeline stop")
	h.Want("get light.intensity", "1")
	h.Want("select Lift; get transform", `{"position":[9,0,0],"rotation":[0,0,0],"scale":[2,1,1]}`)
}

func TestKeysAreMovedScaledAndCopied(t *testing.T) {
	h := toolstest.New(t, keying.Install)
	h.Run("create light Lamp; key light.range 0 0; key light.range 1 2; key light.range 2 8; key light.range 4 1")
	h.Run("keyframes select 0 2; keyframes flow; keyframes scale 2")
	wantKeys(t, h, "light.range: 0=0~smooth 2=2~smooth(2,2) 4=8~smooth(-0.1666665,-0.1666665)")
	h.Run("keyframes ease linear; keyframes select 0 0; keyframes ease step; keyframes select 0 2; keyframes scale -1")
	wantKeys(t, h, "light.range: 0=2~step 2=0 4=8")
	h.Run("keyframes copy; keyframes paste 4; keyframes move 0.5")
	wantKeys(t, h, "light.range: 0=2~step 2=0 4.5=2~step 6.5=0")
	h.Refuse("keyframes move -5", "before the start")
	h.Run("keyframes select all; keyframes delete")
	wantKeys(t, h)
}

func TestKeysAreDraggedOnTheMotionPath(t *testing.T) {
	h := lift(t)
	h.Run("view top; timeline time 0")
	h.Tick()
	h.WantSteps(1, func() { h.Drag(h.Pixel(vec{4, 0, 0}), h.Pixel(vec{3, 0, 2}), tools.Left) })
	h.Run("timeline time 2")
	h.WantNear("the last key", h.Transform("Lift").Position, vec{3, 0, 2}, 0.05)
}

func TestAnEntityOnAPathCannotBeMovedByHand(t *testing.T) {
	h := toolstest.New(t, keying.Install)
	h.Run("create empty Road; add spline; set spline.points [[0, 0, 0], [8, 0, 0]]; create cube Cart; track path Road 4; timeline time 1")
	h.WantNear("the cart", h.Transform("Cart").Position, vec{2, 0, 0}, 1e-6)
	h.Refuse("move 0 1 0", "follows a spline")
	h.Run("timeline stop")
	h.WantAt("Cart", vec{})
}
