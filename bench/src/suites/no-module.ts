/** Stands in for a Node module that a peer library asks for and does not need. */
export default undefined;
