package prefabs_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/tools/toolstest"
)

func TestAVariantKeepsItsOverridesAndFollowsItsSource(t *testing.T) {
	h := toolstest.New(t)
	h.Run("create light Bulb; make-prefab lamps/Lamp; move 1 2 3; select Lamp/Bulb; set light.color #ff0000; create cube Shade; parent Lamp")
	h.Refuse("make-variant ../out", "not inside the project")
	h.WantSteps(1, func() { h.Run("select Lamp/Bulb; make-variant") })
	h.WantAt("Lamp Variant", mgl64.Vec3{1, 2, 3})
	h.Want("overrides", "[]")
	h.Run("save; create lamps/Lamp.scene.yaml Plain; select Plain/Bulb; set light.range 33; apply")
	h.Run("create 'lamps/Lamp Variant.scene.yaml' Second; select Second/Lamp/Shade Second/Lamp/Bulb")
	h.Want("get light.range", "33")
	h.Want("get light.color", `"#ff0000"`)
	h.Want("select Plain/Bulb; get light.color", `"#ffffff"`)
	h.Run("select Plain Second")
	h.Refuse("make-variant", "one instance")
}
