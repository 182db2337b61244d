package magic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokugnn/sudokugnn/search/magic"
)

func ExampleSolver_Backtrack() {
	start, err := magic.Parse("2,_,_/_,_,1/_,_,_")
	if err != nil {
		log.Fatal(err)
	}
	for square, err := range (magic.Solver{}).Backtrack(context.Background(), start) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(square)
	}
	// Output: 2,7,6/9,5,1/4,3,8
}

func ExampleSolver_Count() {
	start, err := magic.Empty(3)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(magic.Solver{}.Count(context.Background(), start))
	// Output: 8 <nil>
}

func ExampleSquare_Hopeless() {
	for _, text := range []string{"1,2,_/_,3,_/5,6,4", "1,2,_/_,_,_/5,6,4", "_,_,_/_,_,_/_,_,_"} {
		square, err := magic.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(square, square.Hopeless())
	}
	// Output:
	// 1,2,_/_,3,_/5,6,4 true
	// 1,2,_/_,_,_/5,6,4 false
	// _,_,_/_,_,_/_,_,_ false
}
