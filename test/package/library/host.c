#include "answers.h"
#include "first.cl.h"
#include "second-one.cl.h"

int main(int count, char** arguments) {
  if (count > 1) {
    printAnswer(NULL, arguments[1]);
  } else {
    printAnswer(&first_cl, NULL);
    printAnswer(&second_one_cl, NULL);
  }
  return 0;
}
