package kit

import "cmp"

// Icon is a character of the editor's icon font, so it can stand in any label. Zero is no icon.
type Icon rune

// String returns the icon as text.
func (i Icon) String() string {
	if i == 0 {
		return ""
	}
	return string(rune(i))
}

// Label puts the icon before a text.
func (i Icon) Label(text string) string {
	if i == 0 {
		return text
	}
	return i.String() + "  " + text
}

// The icons, in Unicode's private use area.
const (
	IconBlank Icon = 0xE000 + iota
	IconCube
	IconSphere
	IconPlane
	IconCylinder
	IconCone
	IconCapsule
	IconTorus
	IconRamp
	IconStairs
	IconEmpty
	IconModel
	IconPrefab
	IconScene
	IconLight
	IconSun
	IconSpot
	IconCamera
	IconMaterial
	IconTexture
	IconAnimation
	IconBone
	IconPerson
	IconPhysics
	IconCollider
	IconBolt
	IconComponent
	IconGlobe
	IconGrid
	IconSelect
	IconMove
	IconRotate
	IconScale
	IconMagnet
	IconPivot
	IconAxes
	IconRuler
	IconBrush
	IconFrame
	IconFloor
	IconBookmark
	IconPlay
	IconPause
	IconStop
	IconStep
	IconStepBack
	IconLoop
	IconFile
	IconFolder
	IconFolderOpen
	IconSave
	IconImport
	IconExport
	IconHome
	IconUndo
	IconRedo
	IconReset
	IconCopy
	IconPaste
	IconCut
	IconTrash
	IconEdit
	IconPlus
	IconMinus
	IconClose
	IconCheck
	IconSearch
	IconFilter
	IconSettings
	IconMore
	IconDot
	IconEye
	IconEyeClosed
	IconLock
	IconUnlock
	IconLink
	IconRight
	IconLeft
	IconDown
	IconUp
	IconInfo
	IconWarning
	IconError
	IconHelp
	IconClock
	IconTerminal
	IconTree
	IconList
	IconTiles
	IconChart
	IconMerge
	IconKeyboard
	IconFlag
	IconBlock
	IconOpening
	IconTerrain
	IconSpline
	IconMaximize
	IconViews
	IconSwap
	iconEnd
)

var toolIcons = map[string]Icon{
	"select": IconSelect, "move": IconMove, "rotate": IconRotate, "scale": IconScale, "ruler": IconRuler, "brush": IconBrush,
	"block": IconBlock, "cut": IconOpening, "terrain": IconTerrain, "spline": IconSpline,
}

// ToolIcon returns the icon that a tool asks for by name, or a general one.
func ToolIcon(name string) Icon { return cmp.Or(toolIcons[name], IconEdit) }
