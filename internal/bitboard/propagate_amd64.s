//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Y0 to Y4 hold the grid: a digit in each half, a band in each of its first
// three words. A sweep applies every rule to all of them, without a branch.

#define WORDS(name, a, b) \
	DATA name+0(SB)/4, $(a);  \
	DATA name+4(SB)/4, $(a);  \
	DATA name+8(SB)/4, $(a);  \
	DATA name+12(SB)/4, $0;   \
	DATA name+16(SB)/4, $(b); \
	DATA name+20(SB)/4, $(b); \
	DATA name+24(SB)/4, $(b); \
	DATA name+28(SB)/4, $0;   \
	GLOBL name(SB), RODATA|NOPTR, $32

#define EVERY(name, a) WORDS(name, a, a)

EVERY(wholeBand<>, const_wholeBand)
EVERY(rowStarts<>, const_rowStarts)
EVERY(rowCarries<>, const_rowCarries)
EVERY(triadStarts<>, const_boxStarts*const_rowStarts)
EVERY(boxStarts<>, const_boxStarts)
EVERY(boxFronts<>, const_boxStarts*3)
WORDS(tenthDigit<>, 0, 1)

#define OPEN Y5
#define WHOLE Y6
#define CARRIES Y7
#define A Y8
#define B Y9
#define C Y10
#define D Y11
#define LAST Y15

#define NEXT_BAND $0xC9

#define EACH(step) step(Y0); step(Y1); step(Y2); step(Y3); step(Y4)

// OCCUPIED sets out = occupiedRows(x), and spoils D.
#define OCCUPIED(x, out) \
	VPADDD WHOLE, x, out;    \
	VPAND  CARRIES, out, out; \
	VPSRLD $9, out, D;       \
	VPSUBD D, out, out

// ROTATE sets out = x>>right | x<<left, and spoils D.
#define ROTATE(right, left, x, out) \
	VPSLLD $left, x, D;    \
	VPSRLD $right, x, out; \
	VPOR   D, out, out

// In a row with a settled cell, only the first such cell keeps the digit.
#define NAKED(x) \
	VPANDN x, OPEN, A;    \
	OCCUPIED(A, B);       \
	VPSUBD A, CARRIES, C; \
	VPAND  A, C, C;       \
	VPANDN x, B, x;       \
	VPOR   C, x, x

// A triad stays if the other two rows can share out the other two boxes. The
// bits that a rotation spills fall between those that stand for triads.
#define BAND(x) \
	VPSRLD $1, x, A;                \
	VPSRLD $2, x, B;                \
	VPOR   x, A, A;                 \
	VPOR   B, A, A;                 \
	VPAND  triadStarts<>(SB), A, A; \
	ROTATE(3, 6, A, B);             \
	ROTATE(6, 3, A, A);             \
	ROTATE(10, 20, B, C);           \
	VPAND  A, C, C;                 \
	ROTATE(10, 20, A, A);           \
	VPAND  B, A, A;                 \
	VPOR   C, A, A;                 \
	ROTATE(10, 20, A, A);           \
	VPAND  triadStarts<>(SB), A, A; \
	VPSLLD $3, A, B;                \
	VPSUBD A, B, B;                 \
	VPAND  B, x, x

// A column stays if the other two bands can share out the box's other two.
#define STACK(x) \
	VPSRLD  $10, x, A;             \
	VPSRLD  $20, x, B;             \
	VPOR    x, A, A;               \
	VPOR    B, A, A;               \
	VPAND   boxStarts<>(SB), A, B; \
	VPSLLD  $2, B, B;              \
	VPSRLD  $1, A, D;              \
	VPAND   boxFronts<>(SB), D, D; \
	VPOR    D, B, B;               \
	VPAND   boxFronts<>(SB), A, C; \
	VPADDD  C, C, C;               \
	VPSRLD  $2, A, D;              \
	VPAND   boxStarts<>(SB), D, D; \
	VPOR    D, C, C;               \
	VPSHUFD NEXT_BAND, B, A;       \
	VPSHUFD NEXT_BAND, C, D;       \
	VPAND   C, A, A;               \
	VPAND   B, D, D;               \
	VPOR    D, A, A;               \
	VPSHUFD NEXT_BAND, A, A;       \
	VPMULLD rowStarts<>(SB), A, A; \
	VPAND   A, x, x

// ALONE sets out = aloneInRow(x).
#define ALONE(x, out) \
	VPSUBD rowStarts<>(SB), x, out; \
	VPAND  x, out, out;             \
	OCCUPIED(out, out);             \
	VPANDN x, out, out

// FOLD combines five vectors, and then their halves, into both halves of out.
#define FOLD(op, a, b, c, d, e, out) \
	op         a, b, out;       \
	op         c, d, D;         \
	op         e, out, out;     \
	op         D, out, out;     \
	VPERM2I128 $1, out, out, D; \
	op         D, out, out

// CLAIM takes the cells in OPEN from x, except those that are its own.
#define CLAIM(x, own) \
	VPANDN x, OPEN, x; \
	VPOR   own, x, x

// TALLY adds x to the cells seen once, in A, and twice, in OPEN.
#define TALLY(x) \
	VPAND x, A, D;       \
	VPOR  D, OPEN, OPEN; \
	VPOR  x, A, A

// TALLY3 also keeps the cells seen three times, in B.
#define TALLY3(x) \
	VPAND x, OPEN, D; \
	VPOR  D, B, B;    \
	TALLY(x)

// func propagateAVX2(grid *Grid) bool
TEXT ·propagateAVX2(SB), NOSPLIT, $0-9
	MOVQ    grid+0(FP), AX
	VMOVDQU 0(AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3
	VMOVDQU 128(AX), X4
	VMOVDQU wholeBand<>(SB), WHOLE
	VMOVDQU rowCarries<>(SB), CARRIES
	VPXOR   LAST, LAST, LAST

sweep:
	VPOR       Y0, Y1, A
	VPAND      Y0, Y1, OPEN
	TALLY(Y2)
	TALLY(Y3)
	TALLY(Y4)
	VPERM2I128 $1, A, A, B
	VPERM2I128 $1, OPEN, OPEN, C
	VPOR       C, OPEN, OPEN
	TALLY(B)
	VPTEST     WHOLE, A
	JCC        dead             // a cell has no candidate

	EACH(NAKED)
	EACH(BAND)
	EACH(STACK)

	// Words only lose bits, so their sum stays the same only if they all do.
	VPADDD  Y0, Y1, A
	VPADDD  Y2, Y3, B
	VPADDD  Y4, A, A
	VPADDD  B, A, A
	VPXOR   A, LAST, B
	VMOVDQA A, LAST

	// A cell that is alone in its row for some digit loses its other digits.
	VPTEST B, B
	JEQ    stable
	ALONE(Y0, A)
	ALONE(Y1, B)
	ALONE(Y2, C)
	ALONE(Y3, Y12)
	ALONE(Y4, Y13)
	FOLD(VPOR, A, B, C, Y12, Y13, OPEN)
	FOLD(VPADDD, A, B, C, Y12, Y13, Y14)
	CLAIM(Y0, A)
	CLAIM(Y1, B)
	CLAIM(Y2, C)
	CLAIM(Y3, Y12)
	CLAIM(Y4, Y13)

	// It is a dead end if two digits claim one cell, or one has no room in a band.
	VPXOR    OPEN, Y14, Y14
	VPOR     tenthDigit<>(SB), Y4, A
	VPMINUD  Y0, Y1, B
	VPMINUD  Y2, Y3, C
	VPMINUD  B, A, A
	VPMINUD  C, A, A
	VPXOR    B, B, B
	VPCMPEQD B, A, A
	VPAND    WHOLE, A, A
	VPOR     Y14, A, A
	VPTEST   A, A
	JEQ      sweep

dead:
	MOVB $0, ret+8(FP)
	VZEROUPPER
	RET

stable:
	VMOVDQU Y0, 0(AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VMOVDQU X4, 128(AX)

	VPOR       Y0, Y1, A
	VPAND      Y0, Y1, OPEN
	VPXOR      B, B, B
	TALLY3(Y2)
	TALLY3(Y3)
	TALLY3(Y4)
	VPERM2I128 $1, OPEN, OPEN, Y12
	VPERM2I128 $1, A, A, Y13
	VPAND      A, Y12, C
	VPOR       C, B, B
	VPERM2I128 $1, B, B, C
	VPOR       C, B, B
	VPAND      A, Y13, A
	VPOR       Y12, OPEN, OPEN
	VPOR       A, OPEN, OPEN
	VPANDN     OPEN, B, B
	VMOVDQU    X5, Grid_open(AX)
	VMOVDQU    X9, Grid_pairs(AX)
	MOVB       $1, ret+8(FP)
	VZEROUPPER
	RET
