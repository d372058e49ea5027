// Package sim makes a scene live: characters with behaviours and paths,
// collision, triggers, damage, inventories and spawners. The editor's play mode
// and games run the same code.
//
// It works in metres on the XZ plane, with height from gravity and colliders.
// The same scene, seed and input give the same result on any number of workers.
package sim
