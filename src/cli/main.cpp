#include "parlor/server.h"

int main(int argc, char** argv) { return parlor::Server().run(argc, argv); }
