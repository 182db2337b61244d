// Package web is the server behind "sudokugnn serve": one embedded page, and
// the JSON endpoints that it and other clients call.
//
// A request passes the guard (guard.go), which keeps other sites out, and then
// the gate (gate.go), which bounds how many work at once and for how long.
// Whatever is turned down gets a 4xx or 503 status and {"error": "why"}. A bad
// puzzle is not turned down: it is answered, with the status "invalid".
package web
