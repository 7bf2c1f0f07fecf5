<!-- All that JGroups may read from a socket, under its own numbers. None of these loads or deserialises anything. -->
<classes>
  <class id="1" name="org.jgroups.stack.IpAddress"/>
  <class id="4" name="org.jgroups.View"/>
  <class id="5" name="org.jgroups.ViewId"/>
  <class id="7" name="org.jgroups.protocols.PingData"/>
  <class id="8" name="org.jgroups.protocols.pbcast.JoinRsp"/>
  <class id="9" name="org.jgroups.util.Digest"/>
  <class id="10" name="org.jgroups.util.MutableDigest"/>
  <class id="11" name="org.jgroups.util.UUID"/>
  <class id="15" name="org.jgroups.util.SeqnoList"/>
  <class id="53" name="org.jgroups.protocols.PingHeader"/>
  <class id="55" name="org.jgroups.protocols.pbcast.GMS$GmsHeader"/>
  <class id="56" name="org.jgroups.protocols.pbcast.STABLE$StableHeader"/>
  <class id="60" name="org.jgroups.protocols.TpHeader"/>
  <class id="78" name="org.jgroups.protocols.pbcast.NakAckHeader2"/>
  <class id="82" name="org.jgroups.protocols.UnicastHeader3"/>
</classes>
