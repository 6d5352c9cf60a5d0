#pragma once

// The engine declares the log category of PCGE_LOG_C here.
