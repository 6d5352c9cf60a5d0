// The scripts share one module, in which this comes last.

drawPictures();
drawShapes();
const labels = makeLabels();
showWhole();
const heights = await unpackHeights();
fillSidebar();
applyChoices();
listenToPointers();
listenToKeys();
listenToControls();
