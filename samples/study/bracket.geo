// A wall bracket, in millimetres: a plate that is fixed to the wall at x = -plate, and an arm along x.
// study.py sets length, width, height and size.
SetFactory("OpenCASCADE");
plate = 3;
Box(1) = {-plate, -30, -30, plate, 60, 60};
Box(2) = {0, -width / 2, -height / 2, length, width, height};
Cylinder(3) = {-plate, -20, 20, plate, 0, 0, 4};
Cylinder(4) = {-plate, 20, 20, plate, 0, 0, 4};
Cylinder(5) = {-plate, -20, -20, plate, 0, 0, 4};
Cylinder(6) = {-plate, 20, -20, plate, 0, 0, 4};
BooleanUnion(7) = {Volume{1}; Delete;}{Volume{2}; Delete;};
BooleanDifference(8) = {Volume{7}; Delete;}{Volume{3:6}; Delete;};
Physical Volume("STEEL") = {8};

Mesh.MeshSizeMax = size;
Mesh.MeshSizeFromCurvature = 10;
// Linear tetrahedra are far too stiff in bending.
Mesh.ElementOrder = 2;
Mesh.SecondOrderLinear = 1;
