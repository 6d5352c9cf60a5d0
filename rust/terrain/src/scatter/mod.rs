//! Repeatable points for trees and rocks.
