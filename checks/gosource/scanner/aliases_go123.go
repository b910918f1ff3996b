//go:build go1.23

// Generic aliases type-check only with this setting, which go.mod's version turns off.
//go:debug gotypesalias=1

package main
